export interface PetRefusals {
  unknownPet: true;
  petNotReady: true;
  noPet: true;
  noSuchTarget: true;
}

declare module "../../core/events.ts" {
  interface Refusals extends PetRefusals {}
}
